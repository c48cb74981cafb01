#!/usr/bin/env bash
# Builds and runs the programs that were written for each release, against the Skulk that the environment's paths find.
# The argument is the folder of the Unity package.
set -euo pipefail
unity=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
read -ra c_flags < <(pkg-config --cflags --libs skulk)
read -ra cxx_flags < <(pkg-config --cflags --libs skulk-cxx)
set -x

for release in "$here"/../compat/api-*; do
  cd "$release"
  c++ -std=c++20 -O0 ./*.cpp "${cxx_flags[@]}" -o "$work/cpp"
  "$work/cpp"
  cc -std=c99 -Werror program.c "${c_flags[@]}" -o "$work/c"
  "$work/c"
  cc -std=c99 -I. program.c "${c_flags[@]}" -o "$work/c_with_its_own_header"
  "$work/c_with_its_own_header"
  mcs -out:"$work/program.exe" Program.cs "$unity"/Runtime/*.cs
  mono "$work/program.exe"
  /usr/bin/python3 program.py
  /usr/bin/python3 "$here/command_line.py" "$PWD/command-line.json"
done
