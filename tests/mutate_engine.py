"""Mutation testing of the engine: `python tests/mutate_engine.py FILE... --tests PATH`. See docs/architecture.md.

cosmic-ray makes the mutants. Each is put into a fork of one pytest session, so no file is changed, and meets only
the tests that reach its line.
"""

import ast
import gc
import importlib
import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType

import click
import parso
import pytest
from cosmic_ray.ast import ast_nodes
from cosmic_ray.operators.provider import OperatorProvider
from hypothesis import Phase, settings

from pyverify.kernel.axioms import LISTED
from pyverify.language.claims import Axiom
from pyverify.language.records import RECORDS, Record
from pyverify.language.sorts import Sort
from pyverify.language.terms import Variable

ROOT = Path(__file__).resolve().parents[1]

# The slips that a person might make. Most of the other operators, such as + to <<, only raise TypeError.
OPERATORS = re.compile(
    r"ReplaceBinaryOperator_(Add_Sub|Sub_Add|Mul_Div|Div_Mul|Pow_Mul|FloorDiv_Mul|Mod_Mul|BitAnd_BitOr|BitOr_BitAnd)"
    r"|ReplaceComparisonOperator_(Lt_LtE|LtE_Lt|Gt_GtE|GtE_Gt|Eq_NotEq|NotEq_Eq|Is_IsNot|IsNot_Is)"
    r"|ReplaceUnaryOperator_Delete_.*|Replace(True|False|And|Or)With.*|NumberReplacer|ZeroIterationForLoop"
)


def replacements(source):
    """cosmic-ray's mutants, each as the two ends of a stretch of source and its new text."""
    provider = OperatorProvider()
    operators = [provider[name]() for name in provider if OPERATORS.fullmatch(name)]
    for node in ast_nodes(parso.parse(source)):
        for operator in operators:
            for index, _ in enumerate(operator.mutation_positions(node)):
                copy = deepcopy(node, {id(node.parent): node.parent})  # some operators change their node
                changed = operator.mutate(copy, index).get_code(include_prefix=False)
                yield node.start_pos, node.end_pos, f" {changed} " if node.type != "for_stmt" else changed


def omissions(source):
    """Mutants that cosmic-ray lacks: a check, a guard or a side condition is left out."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(ast.Call(ast.Name("require"))) | ast.If(body=[ast.Raise()], orelse=[]):
                changes = [(node, "pass")]
            case ast.BoolOp(ast.And(), parts):
                changes = [(part, "True") for part in parts]
            case ast.match_case(guard=ast.expr() as guard):
                changes = [(guard, "True")]
            case ast.List(parts, ast.Load()):
                changes = [(part, "*()") for part in parts if not isinstance(part, ast.Constant)]
            case _:
                changes = []
        lines = source.encode().splitlines()
        for part, text in changes:
            ends = (part.lineno, part.col_offset), (part.end_lineno, part.end_col_offset)
            yield *((row, len(lines[row - 1][:offset].decode())) for row, offset in ends), text


@dataclass
class Mutant:
    path: Path
    line: int
    source: str

    def __str__(self):
        return f"{os.path.relpath(self.path)}:{self.line}: {self.source.splitlines()[self.line - 1].strip()}"

    @cached_property
    def statement(self):
        """Its place among the module's statements, and the changed one."""
        return next(each for each in enumerate(ast.parse(self.source).body) if each[1].end_lineno >= self.line)

    @cached_property
    def defined(self):
        """The name of the `Definition` that is changed, if one is."""
        match self.statement[1]:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("Definition"))):
                return name
        return None

    def is_about(self, item):
        """Whether a test is given, as a parameter, a record or axiom that is changed. A helper may change any."""
        made = declarations(self.path)
        changed = made[self.statement[0]] or [*chain(*made)]
        given = item.callspec.params.values() if hasattr(item, "callspec") else ()
        return any((name_of(value) if isinstance(value, Record | Axiom) else value) in changed for value in given)

    def install(self, functions):
        """Give the module's functions their new code, its table its new entries, or its records their new fields."""
        (_, statement), namespace = self.statement, namespace_of(self.path)
        code = compile(ast.Module([statement], []), str(self.path), "exec")
        if self.defined:
            load(code, changed := dict(namespace))
            redefine(namespace[self.defined], changed[self.defined])
        elif names := [*chain(*declarations(self.path))]:
            # Other modules and the tests hold the old objects, so those are filled in again, in their order.
            old = map({name_of(each): each for each in (*RECORDS.values(), *LISTED)}.get, names)
            make_declarations_by(lambda _: next(old))
            load(compile(self.source, str(self.path), "exec"), namespace)
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            load(code, namespace)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            recode(functions, code)


def load(code, namespace):
    """A mutant that could not even be imported is killed."""
    try:
        exec(code, namespace)
    except Exception as error:
        raise Failed from error


def redefine(old, new):
    """A definition is part of every term that calls it, so the old object gets the new fields."""
    *_, draft, _ = new._key
    vars(old).update(vars(new))
    vars(old)["body"] = old._tie(draft, Variable(f"#{old.name}", Sort.FUNCTION))


def namespace_of(path):
    return vars(importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))


def name_of(declared):
    return declared.id if isinstance(declared, Axiom) else declared.name


def make_declarations_by(new):
    Record._declare = lambda record: RECORDS.update({record.name: record})
    Record.__new__ = Axiom.__new__ = lambda kind, *_, **__: new(kind)


@cache
def declarations(path):
    """For each statement of a theory, the names of the records and axioms that it makes."""

    def names(statement):
        made = []
        make_declarations_by(lambda kind: made.append(object.__new__(kind)) or made[-1])
        exec(compile(ast.Module([statement], []), str(path), "exec"), namespace_of(path))
        return [*map(name_of, made)]

    statements = ast.parse(path.read_text(encoding="utf-8")).body
    return forked(lambda: [*map(names, statements)]) if path.parent.name == "theories" else []


def recode(functions, code):
    codes = {(inner.co_qualname, inner.co_firstlineno): inner for inner in nested(code)}
    for function in functions:
        old = function.__code__
        function.__code__ = codes.get((old.co_qualname, old.co_firstlineno), old)


def nested(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (inner, *nested(inner))


def mutants(path):
    lines = (source := path.read_text(encoding="utf-8")).splitlines(keepends=True)
    for (first, start), (last, end), text in sorted({*replacements(source), *omissions(source)}):
        # Signatures, types, cache sizes and the alternatives of a pattern are left alone.
        line = lines[first - 1]
        if re.search(r"^\s*(def |@)|Callable\[|maxsize", line) or (
            text == " & " and re.search("case |isinstance", line)
        ):
            continue
        before, after = "".join(lines[: first - 1]) + line[:start], "".join(lines[last - 1 :])[end:]
        with suppress(SyntaxError):  # as where the ** before a mapping becomes a *
            ast.parse(before + text + after)
            yield Mutant(path, first, before + text + after)


def changed_lines(path, commit):
    diff = subprocess.check_output(["git", "diff", "-U0", commit, "--", path], cwd=ROOT, text=True)
    hunks = re.findall(r"^@@ \S+ \+(\d+)(?:,(\d+))?", diff, re.MULTILINE)
    return {int(first) + offset for first, size in hunks for offset in range(int(size or 1))}


def forked(work, seconds=60):
    """What `work` returns in a child process, or None if it uses up its CPU time or dies."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            sender.send(work())
        finally:
            os._exit(0)
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def failure_afresh(mutant, tests):
    """As `forked` tests would say, but in a new interpreter and a copy of the package, so that imports meet it too."""
    with TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "pyverify", Path(folder, "pyverify"))
        Path(folder, mutant.path.relative_to(ROOT)).write_text(mutant.source, encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "-pno:cacheprovider", *map(os.path.abspath, tests)]
        try:
            return "a test" if subprocess.run(command, cwd=folder, capture_output=True, timeout=60).returncode else ""
        except subprocess.TimeoutExpired:
            return None


class Failed(BaseException):
    """Ends a child's run at its first failing test, before pytest spends time on a report."""


@dataclass(eq=False)
class Run:
    """A pytest plugin that takes over once the tests are collected."""

    paths: list[Path]
    sample: int | None
    seconds: float
    again: str | None
    since: str | None
    definitions: bool

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo:
            raise Failed

    def first_failure(self, items, prepare):
        try:
            prepare()
        except Failed:
            return "import"
        for item in items:
            try:
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            except Failed:
                return item.nodeid
        return ""

    def reach(self, item):
        """The CPU time of a test, and the lines that it runs when no cache is warm."""
        lines, files, start = set(), set(map(str, self.paths)), time.process_time()

        def trace(frame, *_):
            if frame.f_code.co_filename in files:
                lines.add((frame.f_code.co_filename, frame.f_lineno))
                return trace
            return None

        failed = self.first_failure([item], partial(sys.settrace, trace))
        return None if failed else (time.process_time() - start, lines)

    def pytest_runtestloop(self, session):
        from pyverify.conditions import solver

        solver.is_unsatisfiable([])  # starts z3 once for all the children
        for path in self.paths:
            namespace_of(path)  # the tests may import it only as they run
        for value in gc.get_objects():  # collecting the tests has filled some caches; those without a size hold atoms
            if isinstance(value, type(cache(id))) and value.cache_parameters()["maxsize"]:
                value.cache_clear()
        functions = [value for value in gc.get_objects() if isinstance(value, FunctionType)]
        gc.freeze()
        reached = {item: forked(partial(self.reach, item)) for item in session.items}
        if failing := [item.nodeid for item, result in reached.items() if not result]:
            pytest.exit(f"these fail without a mutant: {failing}", 1)
        for path in self.paths:
            own = [function for function in functions if function.__code__.co_filename == str(path)]
            self.report(path, self.trial(path, own, reached))
        return True

    def report(self, path, failure_of):
        everything = [each for each in mutants(path) if bool(each.defined) == self.definitions]
        if self.since:
            changed = changed_lines(path, self.since)
            everything = [mutant for mutant in everything if mutant.line in changed]
        chosen = Random(0).sample(everything, min(self.sample or len(everything), len(everything)))
        counts = Counter(mutants=len(everything))
        for mutant in sorted(chosen, key=lambda mutant: mutant.line):
            if self.again and str(mutant) not in self.again:
                continue
            counts[outcome := {None: "unfinished", "": "survived"}.get(failure_of(mutant), "killed")] += 1
            if outcome != "killed":
                print(outcome, mutant, flush=True)
        print(f"{os.path.relpath(path)}: {dict(counts)}", flush=True)

    def trial(self, path, functions, reached):
        """A function from a mutant of this file to the first test that fails under it."""
        kills = Counter()
        if path.parent.name == "theories":
            control = Mutant(path, 1, path.read_text(encoding="utf-8"))
            items = [item for item in reached if control.is_about(item)]
            if (failure := forked(partial(self.first_failure, items, partial(control.install, functions)))) != "":
                pytest.exit(f"{failure} fails when {path.name} is installed unchanged", 1)

        def failure_of(mutant):
            items = [item for item, (_, lines) in reached.items() if (str(path), mutant.line) in lines]
            if mutant.defined:
                items = list(reached)
            elif path.parent.name == "theories":
                items = [item for item in reached if item in items or mutant.is_about(item)]
            # A line that no test runs may belong to a table: any test of its file may read it.
            items = items or [item for item, (_, lines) in reached.items() if str(path) in dict(lines)]
            items.sort(key=lambda item: reached[item][0] / (1 + 3 * kills[item.nodeid]))
            killer = forked(partial(self.first_failure, items, partial(mutant.install, functions)), self.seconds)
            kills[killer] += 1
            return killer

        return failure_of


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--tests", multiple=True, required=True, help="A file or folder of tests; may be repeated.")
@click.option("--sample", type=int, help="Try only this many mutants of each file, drawn with a fixed seed.")
@click.option("--seconds", default=10.0, help="CPU time for the tests of one mutant.")
@click.option("--again", type=click.File(), help="Try only the mutants listed in this earlier output.")
@click.option("--since", help="Change only the lines that differ from this commit.")
@click.option("--definitions", is_flag=True, help="Change the Definitions, and nothing else. Each meets every test.")
@click.option("--afresh", is_flag=True, help="Start Python anew for each mutant: slow, but right for what imports run.")
def main(files, tests, sample, seconds, again, since, definitions, afresh):
    """List the mutants of FILES that no test notices."""
    settings.register_profile("no shrinking", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("no shrinking")
    Axiom.__hash__ = lambda axiom: hash(axiom.id)  # so that a mutant of one stays in the sets that hold it
    run = Run(list(files), sample, seconds, again and again.read(), since, definitions)
    if afresh:
        if failure_afresh(Mutant(files[0], 1, files[0].read_text(encoding="utf-8")), tests) != "":
            sys.exit("the tests fail without a mutant")
        for path in files:
            run.report(path, partial(failure_afresh, tests=tests))
        return
    # Without the terminal and the other per-test plugins, a test costs about a millisecond more than its body.
    unwanted = ("terminal", "cacheprovider", "logging", "unraisableexception", "threadexception", "faulthandler")
    sys.exit(pytest.main([*tests, "-s", *(f"-pno:{name}" for name in unwanted)], plugins=[run]))


if __name__ == "__main__":
    main()
