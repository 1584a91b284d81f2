#!/bin/sh
# A SAT solver that behaves as $MOCK says. Its one right answer is for 4 queens.
grep -q '^p cnf' "$1" || exit 99
case $MOCK in
right)
    echo 's SATISFIABLE'
    echo 'v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0'
    exit 10
    ;;
to-file)
    printf 's SATISFIABLE\nSAT\n'
    echo '-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0' >"$2"
    exit 10
    ;;
empty-file) echo 's INDETERMINATE' && : >"$2" ;;
wrong) printf 's SATISFIABLE\nv 1 6 11 16 0\n' && exit 10 ;;
truncated) printf 's SATISFIABLE\nv -1 2 -3' && exit 10 ;;
modelless) echo 's SATISFIABLE' && exit 10 ;;
unsatisfiable) echo 's UNSATISFIABLE' && exit 20 ;;
contradictory) echo 's UNSATISFIABLE' && exit 10 ;;
unknown) echo 's UNKNOWN' ;;
silent) exit 20 ;;
complain) echo 'out of cheese' >&2 && exit 1 ;;
crash) echo 's UNSATISFIABLE' && kill -KILL $$ ;;
sleep) echo $$ >pids && exec sleep 60 ;;
hang)
    sleep 60 &
    echo $$ $! >pids
    wait
    ;;
litter)
    sleep 60 &
    echo $! >pids
    echo 's UNSATISFIABLE'
    exit 20
    ;;
esac
