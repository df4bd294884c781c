// A Windows program that misbehaves as its first argument says: mock.exe HABIT [FILE]
// Most habits are those of a rock-paper-scissors engine on `go`.
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

static void say(const char *line) {
    puts(line);
    fflush(stdout);
}

// Keeps a file in use until stdin closes, and then says whether it still sees the same bytes.
static int hold(const wchar_t *path, DWORD sharing, BOOL is_mapped) {
    static char before[1 << 20], after[1 << 20];
    DWORD length;
    HANDLE file = CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (!ReadFile(file, before, sizeof before, &length, NULL)) return 1;
    HANDLE mapping = is_mapped ? CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
    const char *view = is_mapped ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : after;
    say("holding");
    while (getchar() != EOF) {}
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    ReadFile(file, after, length, &length, NULL);
    say(memcmp(before, view, length) ? "changed" : "same");
    return 0;
}

// Starts a copy of itself that sleeps, and which has the same FILE on its command line.
static void start_child(const wchar_t *mark) {
    wchar_t own[MAX_PATH], line[2 * MAX_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    GetModuleFileNameW(NULL, own, MAX_PATH);
    swprintf(line, 2 * MAX_PATH, L"mock sleep %ls", mark);
    CreateProcessW(own, line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child);
}

int wmain(int count, wchar_t **words) {
#define HABIT(name) (count > 1 && !wcscmp(words[1], L##name))
    const DWORD both = FILE_SHARE_READ | FILE_SHARE_WRITE;
    if (HABIT("open")) return hold(words[2], both | FILE_SHARE_DELETE, FALSE);
    if (HABIT("map")) return hold(words[2], both | FILE_SHARE_DELETE, TRUE);
    if (HABIT("pin")) return hold(words[2], both, FALSE);
    if (HABIT("sleep")) Sleep(600000);
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        if (!strcmp(line, "ugi\n")) say("ugiok");
        if (!strcmp(line, "isready\n")) say("readyok");
        if (strncmp(line, "go", 2)) continue;
        if (HABIT("crash")) fputs("out of cheese\n", stderr), fflush(stderr), ExitProcess(3);
        if (HABIT("fault")) SetErrorMode(SEM_NOGPFAULTERRORBOX), *(volatile int *)0 = 0;
        if (HABIT("linger")) start_child(words[2]), Sleep(600000);
        // It reads no more, but its answers keep the runner writing.
        while (HABIT("deaf")) say("readyok\nbestmove r"), Sleep(1);
    }
    return 0;
}
