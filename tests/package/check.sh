#!/usr/bin/env bash
# Makes the Debian packages of a build, unpacks them outside the checkout, and uses them as other people would.
set -euo pipefail
build=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
set -x

cpack --config "$build/CPackConfig.cmake" -B debs >/dev/null
for package in skulk skulk-studio noesc libskulk0 libskulk-dev python3-skulk; do dpkg --extract debs/"$package"_*.deb .; done
if dpkg --field debs/skulk_*.deb Depends | grep -iE 'qt|sdl'; then exit 1; fi
cmake --install "$build" --prefix plain >/dev/null
test -x plain/bin/skulk
libraries=$(dirname "$(find "$work/usr" -name libskulk.so.0)")
export PATH=$work/usr/bin:$PATH LD_LIBRARY_PATH=$libraries PKG_CONFIG_PATH=$libraries/pkgconfig
export PYTHONPATH=$work/usr/lib/python3/dist-packages XDG_CONFIG_HOME=$work/config
level=$work/usr/share/skulk/examples/museum.json

skulk solve "$level" --timeout 600
skulk simulate usr/share/skulk/examples/office.json --seconds 5 >/dev/null
noesc --ghost --headless
QT_QPA_PLATFORM=offscreen skulk-studio "$level" --screenshot studio.png
if nm --dynamic --defined-only "$libraries/libskulk.so" | grep -v ' skulk_'; then exit 1; fi
for command in $(skulk --help | sed -n '/^Subcommands:/,$p' | grep -oE '^  [a-z]+'); do
  grep -qE "^\.B[IR]? $command( |$)" usr/share/man/man1/skulk.1
done
completes() { bash -c '. usr/share/bash-completion/completions/skulk; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _skulk skulk; echo "${COMPREPLY[*]}"' - skulk "$@"; }
[[ $(completes so) == solve && $(completes solve --with) == --without && $(completes tree gen) == generate ]]

cmake -S "$here" -B installed -G Ninja -DCMAKE_PREFIX_PATH="$work/usr" >/dev/null
cmake --build installed
installed/solve_cpp "$level"
installed/solve_c "$level"
installed/tick
read -ra flags < <(pkg-config --cflags --libs skulk)
cc -std=c99 -Wall -Wextra -Wconversion -Werror -pedantic "$here/solve.c" "${flags[@]}" -o solve_c
./solve_c "$level"
read -ra flags < <(pkg-config --cflags --libs skulk-cxx)
c++ -std=c++20 "$here/solve.cpp" "${flags[@]}" -o solve_cpp
./solve_cpp "$level"

# Unity ignores a file that has no .meta, where it cannot write one.
find usr/share/skulk/unity -mindepth 1 ! -name '*.meta' -printf '%p.meta\0' | xargs -0 ls >/dev/null
mcs -warn:4 -warnaserror -codepage:utf8 -out:solve.exe "$here/Solve.cs" usr/share/skulk/unity/Runtime/*.cs
mono solve.exe "$level"
mcs -warn:4 -warnaserror -out:exit.exe "$here/Exit.cs" usr/share/skulk/unity/Runtime/*.cs
timeout 300 mono exit.exe "$level"
/usr/bin/python3 "$here/solve.py" "$level"
timeout 300 /usr/bin/python3 "$here/exit.py" "$level"
/usr/bin/python3 usr/share/skulk/examples/python/evolve.py 2>/dev/null >evolved.json
skulk check evolved.json

"$here/released.sh" "$work/usr/share/skulk/unity"

# The files as they are now, committed or not. Only the smallest library is built, to save time.
git init --quiet --initial-branch=main source
git -C source --work-tree="$here/../.." add --all
git -C source -c user.name=test -c user.email=test@example.invalid commit --quiet --message=test
cmake -S "$here" -B fetched -G Ninja -DSKULK_URL="file://$work/source" >/dev/null
cmake --build fetched --target tick
fetched/tick
