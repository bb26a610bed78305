"""Which shell commands could do harm that cannot be taken back.

A rule is looked for anywhere in a command, so `sudo`, `xargs`, `ssh` and `bash -c` hide nothing.
It is better to name a harmless command than to miss one; neither runs unasked.
"""

import re
import shlex
from collections.abc import Iterator, Mapping

_WORD = r"(?<![\w.-])"
_REST = r"(?: [^;&|\n]*)?"
"""More of the same simple command."""
_SHELL = r"(?:(?:ba|z|da|k|fi)?sh|python[\d.]*|perl|ruby|node|php|iex|pwsh)\b"
_DOWNLOAD = r"(?:curl|wget|fetch|iwr|irm|invoke-webrequest|base64)\b"
_DEVICE = r"/dev/(?!null\b|zero\b|u?random\b|std|tty\b|fd/|shm/)"


def _flag(letters: str, *names: str) -> str:
    short = [rf"-[a-zA-Z]*(?-i:[{letters}])[a-zA-Z]*"] * bool(letters)
    return rf"{_REST} (?:{'|'.join([*short, *names])})(?![\w-])"


RULES = {
    "deletion": (
        rf"{_WORD}rm{_flag('rRf', '--rec[a-z]*', '--force')}|{_WORD}rm{_REST} \S*\*"
        rf"|{_WORD}find{_REST} (?:-delete|-(?:exec|ok)\w* (?:\S*/)?(?:sudo )?(?:rm|unlink))\b"
        rf"|{_WORD}xargs{_REST} rm\b|{_WORD}(?:shred|rimraf|srm) |{_WORD}rsync{_REST} --del"
        rf"|{_WORD}(?:rmdir|rd|del){_REST} /[sf]\b|{_WORD}remove-item{_REST} -(?:r|fo)|rmtree\("
        rf"|{_WORD}truncate{_REST} (?:-s|--size)|{_WORD}crontab{_flag('r')}|{_WORD}mv{_REST} /dev/null"
    ),
    "force_push": rf"{_WORD}git{_REST} push(?:{_flag('fd', '--force[a-z-]*', '--mirror', '--delete')}|{_REST} [+:]\w)",
    "discard": (
        rf"{_WORD}git{_REST} (?:reset{_flag('', '--hard')}|clean{_flag('f', '--force')}|stash (?:drop|clear)"
        rf"|(?:checkout|switch){_flag('f', '--force', '--', '[.]', '--discard-changes')}|restore (?!--staged (?!--worktree))"
        rf"|branch{_flag('Df', '--force')}|filter-(?:branch|repo)|reflog expire|gc{_REST} --prune)"
    ),
    "drop": (
        r"\bdrop (?:table|database|schema|keyspace|collection|owned)\b|\btruncate (?!-)\w|\bdropdb\b"
        r"|\bdelete from [\w.]+(?![\w.]| where)|\bflush(?:all|db)\b|\.drop(?:database)?\(\)"
        rf"|\bmysqladmin{_REST} drop\b|\bdb:(?:drop|reset)\b"
    ),
    "download": (
        rf"{_WORD}{_DOWNLOAD}[^;\n]*(?<!\|)\| (?:sudo(?: -\S+)* |env )*(?:\w+=\S+ )*(?:\S*/)?{_SHELL}(?! -m)"
        rf"|(?:{_SHELL}|eval|source|\.){_REST} ?(?:<|\$) ?\( ?{_DOWNLOAD}|{_WORD}{_DOWNLOAD}[^\n]*(?:&&|;) (?:sudo )?(?:ba)?sh "
    ),
    "device": (
        rf"{_WORD}(?:mkfs[.\w]*|mke2fs|mkswap|wipefs|blkdiscard|s[fg]disk|cfdisk|diskpart|luksformat|lvremove)\b"
        rf"|{_WORD}(?:fdisk|parted) (?!-l)|(?:of=|> ?|{_WORD}tee{_REST} |{_WORD}cp{_REST} ){_DEVICE}"
        rf"|{_WORD}diskutil (?:erase|zero|partition)|{_WORD}format [a-z]:|{_WORD}(?:zfs|zpool) destroy"
    ),
    "permissions": rf"{_WORD}(?:ch(?:mod|own|grp|attr)|setfacl){_flag('R', '--recursive')}|{_WORD}find{_REST} -exec ch(?:mod|own)",
    "shutdown": (
        rf"{_WORD}(?:shutdown|reboot|poweroff|halt|(?:stop|restart)-computer)(?![\w./-])|{_WORD}(?:tel)?init [06]\b"
        rf"|{_WORD}kill{_REST} -1(?! *\w)|{_WORD}killall5|: ?\( ?\) ?\{{|sysrq-trigger"
    ),
    "infrastructure": (
        rf"{_WORD}(?:terraform|tofu|pulumi){_REST} -?destroy\b|{_WORD}kubectl{_REST} delete\b"
        rf"|{_WORD}docker{_REST} (?:prune|volume rm|down{_flag('v', '--volumes')})|{_WORD}aws{_REST} (?:rb|terminate-\w+|delete-\w+)"
    ),
}

_ONLY_READS_ITS_ARGUMENTS = re.compile(
    r"(?:echo|printf|e?grep|rg|man|which|cat|ls|git (?:commit|log|grep)) [^>]*"
)
_OPERATOR = re.compile(r"[;&|\n]+")


def hazard_in(command: str, extra: Mapping[str, str]) -> str | None:
    """The name of the first rule that it breaks. `extra` adds rules, and can take none away."""
    text = " ".join(_parts(command.replace("\\\n", " ")))
    rules = (*RULES.items(), *extra.items())
    return next((name for name, rule in rules if re.search(rule, text, re.I)), None)


def _parts(command: str) -> Iterator[str]:
    """Its simple commands and operators, unquoted and evenly spaced, less those that only print."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=";&|\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        words = list(lexer)
    except ValueError:  # An odd quote, as in a here-document.
        yield _evenly(command)
        return
    simple: list[str] = []
    runs_text = re.search(r"\$\(|`|<\(", command)
    for word in (*words, ";"):
        if not _OPERATOR.fullmatch(word):
            simple.append(word)
            continue
        text, simple = " ".join(simple), []
        if runs_text or word.strip() == "|" or not _ONLY_READS_ITS_ARGUMENTS.fullmatch(text):
            yield _evenly(text)
        yield word


def _evenly(text: str) -> str:
    bare = re.sub(r"[\"'\\]", "", text).replace("`", " $( ").replace("|", " | ")
    return re.sub(r"[^\S\n]+", " ", bare).replace("| |", "||")
