#!/usr/bin/env bash
# usage: scripts/check-install.sh
#
# Installs the last commit in each way that users do: with cargo, with pip, and from a wheel. Then
# builds the examples as a user's own crate. It needs pip, maturin and objdump.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
find_querylab
make_scratch
builds=$(cd "$root" && realpath -m "${CARGO_TARGET_DIR:-target}")
cd "$scratch"
git clone --quiet "$root" clone

# Optimising this source again would show nothing new. The dependencies are copied from the build of
# the tests, and cargo reuses them only under the same profile.
export CARGO_TARGET_DIR="$scratch/target" CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0
mkdir .cargo target
awk '/^\[/ { wanted = /^\[profile/ } wanted' clone/Cargo.toml >.cargo/config.toml
if [ -d "$builds/debug" ]; then
    tar -C "$builds" -c --format=posix --exclude='*querylab*' --exclude='suite-*' debug/{.fingerprint,build,deps} | tar -C target -x
fi

# sweeps_alone FOLDER: the program in FOLDER/bin needs no library, variable or file of the checkout.
sweeps_alone() {
    local binary="$scratch/$1/bin/querylab" libraries
    libraries=$(ldd "$binary" | grep -v -E 'linux-vdso|ld-linux|lib(c|m|gcc_s)\.so' || true)
    [ -z "$libraries" ] || die "the binary needs system libraries: $libraries"
    cd "$(mktemp -d -p "$scratch")"
    expect 0 "merge" env -i "$binary" sweep heights --n 10,100 --seeds 2
    test -s results/latest/charts/heights-ratio.png
    cd "$scratch"
}

# pip_install FOLDER ARGUMENT...: installs into a new virtual environment.
pip_install() {
    python3 -m venv --without-pip "$1"
    python3 -m pip --python "$1/bin/python" --quiet --disable-pip-version-check install "${@:2}"
}

mkdir empty
(cd empty && expect 0 "subtask 4" env -i "$querylab" sweep && test -s results/latest/charts/heights-ratio.png)

cargo install --quiet --locked --debug --git "file://$scratch/clone" --root from-git querylab
sweeps_alone from-git

MATURIN_PEP517_ARGS="--profile dev" pip_install from-pip "git+file://$scratch/clone@$(git -C clone rev-parse HEAD)"
sweeps_alone from-pip

(cd clone && maturin build --quiet --profile dev --out "$scratch/wheels")
pip_install from-wheel --no-index wheels/*.whl
sweeps_alone from-wheel

claimed=$(echo wheels/*.whl | sed -nE 's/.*manylinux_([0-9]+)_([0-9]+)_.*/\1.\2/p')
[ -n "$claimed" ] || die "the wheel has no manylinux tag:" wheels/*.whl
needed=$(objdump -p from-wheel/bin/querylab | sed -nE 's/.* GLIBC_([0-9.]+)$/\1/p' | sort -V | tail -n 1)
printf '%s\n' "$needed" "$claimed" | sort -V -C || die "the wheel claims glibc $claimed, and needs $needed"
echo "ok: the wheel claims glibc $claimed, and needs $needed"

# Nothing of the checkout or of rustup is in this environment.
installed=(env -i HOME="$scratch" PATH="$scratch/from-wheel/bin:/usr/bin:/bin" querylab)
expect 0 "best solution" "${installed[@]}" sweep --n 10,100 --seeds 2
test -s results/latest/charts/heights-ratio.png
expect 0 "judge.py" "${installed[@]}" init guess
expect 0 "right.py" "${installed[@]}" sweep ./guess --n 10,100 --seeds 2 --out guessed
expect 1 "To run it again" "${installed[@]}" stress ./guess -- ./guess/wrong.py

(cd clone && cargo package --quiet --locked --no-verify)
mkdir -p user/src/bin user/package
tar -x -m -f target/package/querylab-*.crate -C user/package --strip-components 1
cd user
strays=$(find package -mindepth 1 -maxdepth 1 ! -name 'Cargo.*' ! -name 'LICENSE-*' ! -name '.cargo*' ! -name README.md ! -name src ! -name examples)
[ -z "$strays" ] || die "the package holds more than it needs: $strays"
# The workspace below has a lock file of its own, so the package's is tried here.
cargo tree --quiet --locked --manifest-path package/Cargo.toml >/dev/null

cp package/examples/*.rs src/bin/
# A user's problem may have a name that a later release gives to one of ours.
sed 's/"top-two"/"sort"/; s/Lab::empty()/Lab::new()/' package/examples/own_problem.rs >src/bin/own_sort.rs
# This one wastes a query.
sed 's/^    Ok(nuts)/    referee.compare(0, 0)?;\n&/' package/examples/own_strategy.rs >src/bin/wasteful.rs
cp package/Cargo.lock .
# In one workspace, the user's crate and the installing of the package share one build of the library.
cat >Cargo.toml <<'TOML'
[workspace]

[package]
name = "user"
edition = "2024"

[dependencies]
querylab = { path = "package" }
TOML
cargo build --quiet
cargo install --quiet --locked --debug --path package --root "$scratch/from-package"
sweeps_alone from-package
strategy="$CARGO_TARGET_DIR/debug/own_strategy" problem="$CARGO_TARGET_DIR/debug/own_problem"

expect 0 "last-nut" "$strategy" sweep --n 10..300 --seeds 3 --family random,adversary --strategy insertion,last-nut --out mine
expect 0 "passes" "$strategy" gate --baseline mine
# A baseline of one's own cases gets no built-in rows, and misses none.
expect 0 "now holds 6 runs" "$strategy" gate --update --baseline own.csv --problem heights --strategy insertion --n 10,100 --seeds 3
expect 0 "No rows for: nuts-bolts last-nut." "$strategy" gate --baseline own.csv
expect 0 "now holds 1 run" "$strategy" gate --update --baseline one.csv --problem nuts-bolts --strategy last-nut --n 100 --seeds 1
expect 0 "The gate passes: 1 run checked." "$strategy" gate --baseline one.csv
expect 1 "+1 (" "$CARGO_TARGET_DIR/debug/wasteful" gate --baseline one.csv
expect 0 '"instances":576,"best":3,"worst":6' "$strategy" exact nuts-bolts --n 4 --strategy last-nut --json
expect 0 "1 of 1 test accepted" "$strategy" judge heights --n 7000 --strict -- "$strategy" solve heights --strategy insertion

# n + ⌈lg n⌉ − 2 and 2n − 3.
lg=(- - 1 2 2 3 3 3 3 4)
for n in 2 3 4 5 6 7 8 9; do
    expect 0 "\"worst\":$((n + lg[n] - 2))," "$problem" exact top-two --n $n --strategy tournament --json
    expect 0 "\"worst\":$((2 * n - 3))," "$problem" exact top-two --n $n --strategy scan --json
done
expect 0 "stands for tournament" "$problem" list
expect 0 "sort: find the largest" "$CARGO_TARGET_DIR/debug/own_sort" list sort
expect 1 '"queries":13,' "$problem" worst top-two --n 8 --strategy scan --json
expect 0 "tournament" "$problem" sweep --out top
expect 0 "tournament" "$problem" report top --out merged
expect 0 "pairs" "$problem" compare top --problem top-two --strategy scan,best
expect 0 "This rests on" "$problem" budget top --problem top-two --n 1000 --pass best --fail scan
expect 0 "now holds" "$problem" gate --update
expect 0 "passes" "$problem" gate
expect 0 "written" "$problem" generate top-two --suite tests
expect 0 "score 100/100" "$problem" judge top-two --tests tests --strict -- "$problem" solve top-two
expect 0 "AC" "$problem" run top-two --n 7 --transcript run.txt
expect 0 "proved" "$problem" replay top-two run.txt
expect 1 "wrong-answer" "$problem" interact top-two --style stdio --n 7 <<<"! 1 1"
