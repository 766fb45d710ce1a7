# shellcheck shell=bash
# Bash completion for all of Bouton's programs. Flags come from --help, so they are never stale.
_bouton() {
  local line=${COMP_LINE:0:COMP_POINT} current=$2 previous=$3 command=("$1") words
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $1 == bouton || $1 == */bouton ]]; then
    if [[ $line =~ \ (solve|positions|values|period|quotient)\  ]]; then
      command+=("${BASH_REMATCH[1]}")
    elif [[ $current != -* && $previous != --rules ]]; then
      words='solve positions values period quotient'
    fi
  fi
  if [[ $previous == -rules || $previous == --rules ]]; then
    words=$("${command[@]}" --rules '?' 2>&1 | sed -n 's/.*named like: //p' | tr -d ,)
  elif [[ $current == -* ]]; then
    words=$("${command[@]}" --help | grep -oE -e ' --?[a-z][a-z-]+' | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _bouton bouton bouton-check bouton-match bouton-play bouton-web
