# shellcheck shell=bash
# Completion for amca(1). Names come from amca itself, so they are the installation's own.

# A set's name is any file's, so it must not go through compgen -W, which would expand it.
_amca_offer() {
  local name
  while IFS= read -r name; do
    [[ $1$name == "$cur"* ]] && COMPREPLY+=("$(printf %q "$1$name" | sed 's/\\,/,/g')")
  done
}

_amca_sets() {
  if [[ $cur == */* ]]; then
    _filedir
    return
  fi
  _amca_offer "${cur%"${cur##*[:,]}"}" < <("$amca" list 2>/dev/null | sed -n 's/^  \([^ ]*\).*/\1/p' | sort -u)
  __ltrim_colon_completions "$cur"
}

_amca_parameters() {
  _amca_offer '' < <("$amca" params --level 9 2>/dev/null | grep -o "^${cur//[^[:alnum:]_]/}[^ ]\+" | sort -u)
}

_amca() {
  local cur prev words cword
  _init_completion -n : || return
  local amca=${words[0]} command=
  local commands=(exec env explain check list params info diff verify tune compare)
  [[ " ${commands[*]} " == *" ${words[1]} "* && $cword -gt 1 ]] && command=${words[1]}

  case $prev in
  -am | --am | -amca | --amca | -tune | --tune | --try-set) _amca_sets ;;
  -mca | --mca | -gmca | --gmca | --omca | --prtemca | --pmixmca | --try) _amca_parameters ;;
  --shell) _amca_offer '' < <(printf '%s\n' sh csh fish) ;;
  --log-level) _amca_offer '' < <(printf '%s\n' error warn info debug) ;;
  --level | --max-level) _amca_offer '' < <(printf '%s\n' {user,tuner,dev}-{basic,detail,all}) ;;
  *)
    if [[ $cur == -* ]]; then
      _amca_offer '' < <("$amca" ${command:+"$command"} --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p')
    elif [[ $cword == 1 ]]; then
      _amca_offer '' < <(printf '%s\n' "${commands[@]}" mpirun mpiexec srun)
    elif [[ $command == check || $command == diff ]]; then
      _amca_sets
    elif [[ $command == params ]]; then
      _amca_parameters
    fi
    ;;
  esac
}

complete -o default -F _amca amca
