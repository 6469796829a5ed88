# Completion for fish. The program itself finds the candidates.

function __yacv_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l lines ($words[1] --complete $words[2..] "$word")
    string join \n -- $lines[2..]
    if test "$lines[1]" = files
        __fish_complete_path "$word"
    end
end

complete --command yacv --no-files --arguments '(__yacv_complete)'
