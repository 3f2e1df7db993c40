"""Terms as text."""

from pyverify.language.terms import Binder, Call, Lambda, Number, Op, Term, Variable

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "**", "eq": "==", "ne": "!="}
_SIGNS |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "and": "&", "or": "|", "in": "in"}


def plain(term: Term) -> str:
    match term:
        case Number(value):
            return str(value)
        case Variable(name):
            return name
        case Op("at", (entries, index)):
            return f"{entries}[{index}]"
        case Op(name, (left, right)) if name in _SIGNS:
            return f"({left} {_SIGNS[name]} {right})"
        case Binder(kind, variable, domain, body):
            return f"{kind}({body}, {variable} in {domain})"
        case Op(name, parts):
            return f"{name}({', '.join(map(plain, parts))})"
        case Call(definition, parts):
            return f"{definition.name}({', '.join(map(plain, parts[: len(definition.explicit)]))})"
    assert isinstance(term, Lambda)
    return f"Lambda({term.parameters}, {term.body})"
