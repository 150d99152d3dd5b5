#!/usr/bin/env bash
# Usage: test_portable.sh BENCH
# Runs the kernels' test under emulation of other processors. On x86-64 it also checks that BENCH, as built,
# infers the same machines on them as it does here.
set -euo pipefail

bench=$(realpath "$1")
root=$(cd "$(dirname "$0")/.." && pwd)
kernel=$root/src/learn/ga/kernel
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# build ARCHITECTURE FLAG...: compiles vector.c once for each flag.
build() {
    local compile=("$1-linux-gnu-gcc" -O2 -Wall -Werror -I"$root/src") flag sources=() file
    for flag in "${@:2}"; do
        "${compile[@]}" "$flag" -c "$kernel/vector.c" -o "$1$flag.o"
    done
    for file in "$kernel"/*.c; do
        [[ $file == */vector.c ]] || sources+=("$file")
    done
    "${compile[@]}" -static "$root/tests/learn/ga_kernels.c" "$root/src/base/fixed_log.c" "${sources[@]}" \
        "$1"-*.o -o "$1"
}

# check WIDEST_KERNEL COMMAND...
check() {
    echo "== ${*:2}"
    "${@:2}" | tee report
    [[ $(tail -n 1 report) == "$1: "* ]] || { echo "the widest kernel should be $1" >&2; return 1; }
}

# answers [EMULATOR...]
answers() {
    local method
    "$@" "$bench" infer words.abbadingo --evaluations 2000000 2>/dev/null
    "$@" "$bench" infer walks.abbadingo --evaluations 300000 2>/dev/null
    for method in ga reference anneal; do
        "$@" "$bench" infer sample.traces --method $method --max-states 20 --evaluations 3000 2>/dev/null ||
            (($? == 1))
    done
}

build aarch64 -march=armv8-a
check neon qemu-aarch64 ./aarch64

build x86_64 -mavx2 -mavx512bw
check baseline qemu-x86_64 -cpu qemu64 ./x86_64
check avx2 qemu-x86_64 -cpu max,-avx512f ./x86_64

if [[ $(uname -m) == x86_64 ]]; then
    "$bench" generate sample --states 12 -o sample.traces
    "$bench" generate sample --kind dfa --states 32 --sequences 607 -o words.abbadingo
    "$bench" generate sample --generator forest-fire --states 40 --inputs 5 --design stamina --sparsity 5 -o walks.abbadingo
    answers >native
    grep -q digraph native
    answers qemu-x86_64 -cpu qemu64 | cmp - native
    echo "== bench infers the same machines without AVX2"
fi
