# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. It reads --help, so it is never out of date.
_skulk() {
  local word=${COMP_WORDS[COMP_CWORD]} command=("$1") help words=""
  if ((COMP_CWORD > 1)); then command+=("${COMP_WORDS[1]}"); fi
  if ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[1]} == tree ]]; then command+=("${COMP_WORDS[2]}"); fi
  help=$("${command[@]}" --help 2>/dev/null)
  if [[ $word == -* ]]; then
    words=$(grep -oE -- '^  [^ ]+' <<<"$help" | grep -oE -- '--[a-z-]+')
  else
    words=$(sed -n '/^Subcommands:/,$p' <<<"$help" | grep -oE '^  [a-z]+')
  fi
  # shellcheck disable=SC2207 # The words hold no spaces, and zsh has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _skulk skulk
