#!/usr/bin/env bash
# usage: scripts/check-verdicts.sh
#
# Checks, with real languages and at full size, that a verdict is about the program alone.
# It needs Linux, python3 and g++, and the right to make a mount namespace.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
find_querylab
make_scratch
cd "$scratch"
tiny=(heights --n 3 --family sorted)

# Recursion may fill the memory limit.
cat >deep.cpp <<'END'
#include <cstdio>
int f(int d) { volatile char a[100]; a[0] = 1; return d ? f(d - 1) + a[0] : 0; }
int main() { f(1000000); puts("! 1 2 3"); }
END
g++ -O1 -o deep deep.cpp
expect 0 "1 of 1" prlimit --stack=8388608: "$querylab" judge "${tiny[@]}" -- ./deep
expect 2 "ulimit -s" prlimit --stack=8388608 "$querylab" judge "${tiny[@]}" -- ./deep

expect 0 "1 of 1" env --ignore-signal=CHLD "$querylab" judge nuts-bolts --n 1 -- echo '! 1'
expect 0 "1 of 1" sh -c '"$@" <&- 2>&-' sh "$querylab" judge nuts-bolts --n 1 -- echo '! 1'

cat >forks.py <<'END'
import os, subprocess, time
held = b"x" * (300 << 20)
for _ in range(50):
    subprocess.run("true")
if os.fork() == 0:
    time.sleep(0.5)
    os._exit(0)
os.wait()
print("! 1 2 3")
END
expect 0 "1 of 1" "$querylab" judge "${tiny[@]}" -- python3 forks.py

expect 1 "EOFError" "$querylab" judge "${tiny[@]}" -- python3 -c 'print("c 1 1", flush=True)
while True: input()'
expect 1 "flush" "$querylab" judge "${tiny[@]}" -- python3 -E -c 'import os
os.read(0, 99); print("c 1 2"); os.read(0, 99)'
expect 1 "white space" timeout 10 "$querylab" judge "${tiny[@]}" --time-limit 1 -- yes ''
expect 1 "build it beforehand" "$querylab" judge "${tiny[@]}" --time-limit 0.5 -- \
    sh -c 'while g++ -O2 -o /dev/null deep.cpp; do :; done'

# A program that read the user's terminal would wait for ever.
mkdir -p terminal/tests
echo 1 >terminal/tests/1.in
echo 'open("/dev/tty").read()' >terminal/judge.py
echo "interactor.program = 'judge.py {input}'" >terminal/querylab.toml
expect 2 "JE interactor" timeout 20 python3 -c 'import os, pty, sys
sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' "$querylab" judge ./terminal -- cat </dev/null

# By the clock, each of these takes 32 times as long as it computes.
cat >busy.cpp <<'END'
#include <cstdio>
#include <ctime>
int main() { while (clock() < 0.8 * CLOCKS_PER_SEC) {} puts("! 1 2 3"); }
END
g++ -O1 -o busy busy.cpp
mkdir tests
for test in {1..32}; do printf '3 9 0 3\n1 2 3\n' >"tests/$test.in"; done
core=$(taskset -cp $$ | grep -o '[0-9]*$')
expect 0 "32 of 32" taskset -c "$core" \
    "$querylab" judge heights --tests tests --time-limit 1 --jobs 32 -- ./busy

# A sweep is suspended for longer than a program may take in naps, which is 13 s here.
cat >waits.sh <<'END'
read -r _
touch started
until [ -e paused ]; do sleep 0.05; done
echo "c 1 2"
read -r _
echo "! 1 2 3"
END
"$querylab" sweep "${tiny[@]}" --no-sandbox --seeds 1 --time-limit 0.1 --program 'mine=sh waits.sh' \
    --out results >/dev/null 2>&1 &
sweep=$!
until [ -e started ]; do sleep 0.01; done
kill -STOP "$sweep"
touch paused
sleep 14
kill -CONT "$sweep"
wait "$sweep"
expect 0 ",AC," grep ,mine, results/runs.csv

without_proc() {
    unshare --map-root-user --mount sh -c 'mount -t tmpfs none /proc && exec "$@"' sh \
        timeout 60 "$querylab" judge "${tiny[@]}" --time-limit 1 "$@"
}
expect 0 "no /proc" without_proc -- ./deep
# On a busy machine, the loop has to wait for a core before it reaches its limit.
expect 1 "cpu-time" without_proc --idle-limit 20 -- sh -c 'while :; do :; done'
expect 2 "cannot tell" without_proc --idle-limit 0.5 -- sleep 100
