"""The pieces of a LaTeX file. Verbatim text, comments and what `\\iffalse` hides hold none."""

import re
from collections.abc import Iterator

from pyverify.documents.pieces import BEGIN, DEFINITION, END, INLINE, Kind, Piece, Scanner

_VERBATIM = r"[vV]erbatim\*?|lstlisting|minted|alltt|comment|filecontents\*?"
_SPECIAL = re.compile(
    rf"""%(?P<comment>[^\n]*)
    |\\begin\s*\{{(?P<verbatim>{_VERBATIM})\}}.*?(?:\\end\s*\{{(?P=verbatim)\}}|\Z)
    |\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{{\[])[^\n]*?(?P=mark)
    |\\(?:url|href|lstinline)\s*\{{[^{{}}\n]*\}}
    |(?P<hidden>\\iffalse(?![A-Za-z]))
    |(?P<last>\\end\s*\{{document\}}|\\endinput(?![A-Za-z]))
    |(?P<display>{BEGIN}|\$\$|\\\[)
    |(?P<inline>{INLINE})
    |(?P<definition>{DEFINITION})
    |\\(?:input|include|subfile)(?![A-Za-z])\s*(?P<input>\{{[^{{}}]*\}}|[^\s{{}}\\%]+)
    |\\usepackage\s*(?:\[[^\]]*\]\s*)?\{{(?P<packages>[^{{}}]*)\}}
    |\\.""",
    re.VERBOSE | re.DOTALL,
)
_CONDITIONAL = re.compile(r"%[^\n]*|\\(?:iff|ifthenelse)(?![A-Za-z])|\\(?P<word>if[A-Za-z]*|else|fi)(?![A-Za-z])|\\.")
_SHORTHAND = re.compile(
    rf"%[^\n]*|{DEFINITION}\s*\{{?(?P<name>\\[A-Za-z]+)\}}?\s*\{{\s*(?P<edge>{BEGIN}|{END}|\\[][])\s*\}}"
)


def shorthands(text: str) -> dict[str, str]:
    """The macros that only open or close a display, such as \\be and \\ee."""
    return {match["name"]: match["edge"] for match in _SHORTHAND.finditer(text) if match["name"]}


def pieces(text: str, file: str, edges: dict[str, str]) -> Iterator[Piece]:
    """`edges` holds the document's shorthands, and grows as the files that this one names are read."""
    edges |= shorthands(text)
    scanner, known = Scanner(_spelled_out(text, edges), file), len(edges)
    for match in scanner.matches(_SPECIAL):
        match match.lastgroup:
            case "comment":
                yield from scanner.comment(match.start(), match["comment"])
            case "hidden":
                _pass_hidden(scanner)
            case "last":
                return
            case "display":
                yield from scanner.display(match)
            case "inline":
                yield scanner.inline(match)
            case "definition":
                yield from scanner.definition(match)
            case "input":
                yield scanner.piece(Kind.INPUT, match.start(), match["input"].strip('{} \n"'))
            case "packages":
                for name in match["packages"].split(","):
                    yield scanner.piece(Kind.INPUT, match.start(), f"{name.strip()}.sty")
        if len(edges) > known:
            done, rest, known = scanner.text[: scanner.position], scanner.text[scanner.position :], len(edges)
            scanner.restart(done + _spelled_out(rest, edges))


def _spelled_out(text: str, edges: dict[str, str]) -> str:
    if not edges:
        return text
    return re.sub(rf"{DEFINITION}\s*\{{?\\[A-Za-z]+|\\[A-Za-z]+|\\.", lambda name: edges.get(name[0], name[0]), text)


def _pass_hidden(scanner: Scanner) -> None:
    depth = 1
    for word in (match["word"] for match in scanner.matches(_CONDITIONAL)):
        depth += {None: 0, "fi": -1, "else": -(depth == 1)}.get(word, 1)
        if not depth:
            return
