# shellcheck shell=bash
# Completion for bash. The program itself finds the candidates.

_yacv() {
    local lines
    mapfile -t lines < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}")
    COMPREPLY=("${lines[@]:1}")
    COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
    if [[ ${lines[0]} == files ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
}

complete -F _yacv yacv
