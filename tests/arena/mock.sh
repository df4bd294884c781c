# A tic-tac-toe engine that takes the first free cell, and misbehaves as its first argument says.
# The second argument, if any, is a file for everything that it is sent.
habit=$1
transcript=${2:-/dev/null}

first_free_cell() {
    for cell in a1 b1 c1 a2 b2 c2 a3 b3 c3; do
        case $position in *$cell*) ;; *) echo "bestmove $cell"; return ;; esac
    done
}

think() {
    case $habit in
        crash) echo 'out of cheese' >&2; exit 3 ;;
        crash-once) [ -e "$transcript.crashed" ] || { : > "$transcript.crashed"; kill -s KILL $$; } ;;
        hang) sleep 600 ;;
        # The named pipe stays open for as long as the engine or its own child lives.
        linger) exec 3> "$transcript.fifo"; trap '' HUP INT TERM; sleep 600 & echo up >&3; wait ;;
        slow) sleep 0.2 ;;
        illegal) printf 'bestmove z9\033[2J\n'; return ;;
        flood) yes 'info string this line is here to fill the pipe as fast as a program can' ;;
        endless-line) yes | tr -d '\n' ;;
        stderr-flood) yes >&2 ;;
        # Several times what a pipe holds, and bytes that are not UTF-8.
        chatty) yes | head -c 300000 >&2; printf '\377\376\n' ;;
        rock) echo 'bestmove r'; return ;;
        mask) echo 'bestmove ?'; return ;;
        hub) echo 'info depth=9 score=-99.93'; echo 'done move=32-28'; return ;;
        hub1) echo 'info 9 8.5 1993 1000 0.01 0.1 32-28'; echo 'move 32-28 19-23'; return ;;
        bound) echo 'info depth 5 score cp 7'; echo 'info depth 6 score cp 900 upperbound'; first_free_cell; return ;;
        # Thinks for as long as a file is missing.
        gated) until [ -e gate ]; do sleep 0.01; done ;;
        no-move) echo 'bestmove 0000'; return ;;
    esac
    echo 'info depth 3 score cp 0 nodes 7'
    first_free_cell
}

introduce() {
    case $habit in
        hub1) echo 'name Scan 2.0' ;;
        *) echo 'param name=variant type=enum values="normal bt"' ;;
    esac
}

[ "$habit" = mute ] && exec sleep 600
while read -r command rest; do
    echo "$command $rest" >> "$transcript"
    case $command in
        ugi) [ "$habit" = uci-only ] || echo ugiok ;;
        uci) echo uciok ;;
        hub) introduce; echo wait ;;
        init) echo ready ;;
        ping) echo pong ;;
        isready) echo readyok ;;
        position) position=$rest ;;
        go) think ;;
        quit) exit ;;
    esac
done
