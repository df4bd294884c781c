// Calls an engine DLL as CheckerBoard's specification says, for checkerboard.py. Each line on stdin
// is one call and gets one line back. Every buffer ends at a page that faults when it is touched.
// CheckerBoard passes uninitialised structures, so all that the DLL is to write holds rubbish first.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h>
#include <tlhelp32.h>

enum { CELLS = 64, MOVE_NUMBERS = 3 + 2 * 2 + 2 * 12 * 2 + 12, TEXT = 1024, RUBBISH = 0x5a };

static HMODULE dll;
static int(WINAPI *enginecommand)(const char *, char *);
static int(WINAPI *getmove)(int *, int, double, char *, volatile int *, int, int, int *);
static int(WINAPI *islegal)(int *, int, int, int, int *);

static int *board, *move, colour, info, more_info, result;
static char *status;
static volatile int play_now;
static double seconds, finished;

static void *fenced(size_t size) {
    char *page = VirtualAlloc(NULL, 8192, MEM_RESERVE, PAGE_NOACCESS);
    VirtualAlloc(page, 4096, MEM_COMMIT, PAGE_READWRITE);
    return page + 4096 - size;
}

static double now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / rate.QuadPart;
}

static int threads(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    int count = 0;
    for (BOOL more = Thread32First(all, &entry); more; more = Thread32Next(all, &entry))
        count += entry.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(all);
    return count;
}

static int resident_megabytes(void) {
    PROCESS_MEMORY_COUNTERS memory;
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return memory.WorkingSetSize >> 20;
}

static void print_numbers(const int *numbers, int count) {
    for (int i = 0; i < count; i++) printf("%d ", numbers[i]);
    putchar('|');
}

static void read_board(char *text) {
    for (int i = 0; i < CELLS; i++) board[i] = strtol(text, &text, 10);
    memset(move, RUBBISH, MOVE_NUMBERS * sizeof *move);
}

static DWORD WINAPI search(void *unused) {
    result = getmove(board, colour, seconds, status, &play_now, info, more_info, move);
    finished = now();
    return 0;
}

// If it interrupts, it waits for a status line and sends a command first, as the GUI's thread may.
// At 2 it frees the DLL and exits instead, as CheckerBoard does when its window is closed.
static void run_search(int interrupts) {
    char reply[TEXT];
    memset(status, RUBBISH, TEXT);
    play_now = 0;
    if (interrupts) status[0] = 0;
    double started = now();
    HANDLE thread = CreateThread(NULL, 0, search, NULL, 0, NULL);
    if (interrupts) {
        do Sleep(50);
        while (!*(volatile char *)status);
        if (interrupts == 2) FreeLibrary(dll), Sleep(300), puts("alive"), exit(0);
        enginecommand("set gamehist B:W21:B1", reply);
        started = now();
        play_now = 1;
    }
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    printf("%d|%f|", result, finished - started);
    print_numbers(board, CELLS);
    print_numbers(move, MOVE_NUMBERS);
    fputs(status, stdout);
}

int main(void) {
    static char line[1 << 16];
    char *reply_end = (char *)fenced(TEXT) + TEXT;
    board = fenced(CELLS * sizeof *board), move = fenced(MOVE_NUMBERS * sizeof *move);
    status = fenced(TEXT);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    for (int at, from, to, number; fgets(line, sizeof line, stdin); puts(""), fflush(stdout)) {
        line[strcspn(line, "\n")] = 0;
        if (!strncmp(line, "load ", 5)) {
            dll = LoadLibraryA(line + 5);
            enginecommand = (void *)GetProcAddress(dll, "enginecommand");
            getmove = (void *)GetProcAddress(dll, "getmove");
            islegal = (void *)GetProcAddress(dll, "islegal");
            printf("%d", enginecommand && getmove && islegal);
        } else if (!strcmp(line, "unload")) {
            char name[MAX_PATH];
            GetModuleFileNameA(dll, name, sizeof name);
            FreeLibrary(dll);
            printf("%d|%d|%d", !GetModuleHandleA(name), threads(), resident_megabytes());
        } else if (!strcmp(line, "null")) {
            printf("%d|%d|%d", enginecommand(NULL, NULL), islegal(NULL, 1, 1, 5, NULL),
                   getmove(NULL, 1, 0, NULL, NULL, 0, 0, NULL));
        } else if (sscanf(line, "command %d %n", &number, &at) == 1) {
            char *reply = memset(reply_end - number, RUBBISH, number);
            printf("%d|", enginecommand(line + at, reply));
            for (; *reply; reply++) putchar(*reply == '\n' ? ' ' : *reply);
        } else if (sscanf(line, "islegal %d %d %d%n", &colour, &from, &to, &at) == 3) {
            read_board(line + at);
            printf("%d|", islegal(board, colour, from, to, move));
            print_numbers(move, MOVE_NUMBERS);
        } else if (sscanf(line, "getmove %d %lf %d %d %d%n", &colour, &seconds, &info, &more_info,
                          &number, &at) == 5) {
            read_board(line + at);
            run_search(number);
        } else {
            return 1;
        }
    }
    return 0;
}
