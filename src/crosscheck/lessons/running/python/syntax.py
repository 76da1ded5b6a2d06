"""What a Python statement reads and writes, and a copy of it that reports to the trace."""

import ast
import contextlib
import types
from typing import Any

from crosscheck.lessons.running.python.integrals import INTEGRATORS
from crosscheck.lessons.running.record import Trust

WATCH, NOTE = "__crosscheck_watch__", "__crosscheck_note__"
ROUNDING = {"round", "around", "round_"}
_PRINTING = {"print", "format", "display"}
PLOTTING = {"savefig", "write_image", "write_html", "ggsave"}
GENERATORS = {"default_rng", "RandomState", "Random", "SeedSequence", "PCG64", "MT19937", "Philox", "SFC64"}
UNREPEATABLE = {
    *("time", "time_ns", "perf_counter", "process_time", "monotonic", "timeit", "default_timer"),
    *("now", "today", "utcnow"),
    *("urandom", "uuid1", "uuid4", "getpid", "getcwd", "cpu_count", "getsizeof", "SystemRandom"),
}
_SAMPLING_LIBRARIES = {"pm", "pymc", "pymc3", "torch", "tf", "secrets", "bmb", "pyro"}
_WATCHED = ROUNDING | PLOTTING | GENERATORS | UNREPEATABLE | INTEGRATORS
_aliases: dict[str, str] = {}  # from `import quad as integral`, for the rest of the lesson
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_SCOPES = (*_DEFINITIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_PLAIN_METHODS = {"head", "tail", "describe", "summary", "mean", "plot", "hist", "sample", "info"}


def traced(statement: ast.stmt) -> Any:
    """The statement, changed in place. If it is an expression, its value is noted too."""
    label = ast.unparse(statement) if isinstance(statement, ast.Expr) else ""
    statement = _Tracing().visit(statement)
    if isinstance(statement, ast.Expr):
        statement.value = _calling(NOTE, statement.value, label)
    return ast.fix_missing_locations(statement)


def without_magic(statement: ast.stmt) -> ast.stmt:
    """What a magic such as `%%time` runs; any other statement as it is."""
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic" | "run_line_magic"),
                [ast.Constant("time" | "capture" | "prun"), *_, ast.Constant(str(code))],
            )
        ):
            with contextlib.suppress(SyntaxError):
                return ast.With([], ast.parse(code).body)
        case ast.Assign(value=value):
            if isinstance(inner := without_magic(ast.Expr(value)), ast.With):
                return ast.With([], [statement, inner])
    return statement


def names(statement: ast.stmt, known: dict[str, Any]) -> dict[str, Any]:
    """The `reads`, `binds`, `changes` and `defines_function` of a Step."""
    written: set[str] = set()
    changed: set[str] = set()
    waiting: list[ast.AST] = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, _SCOPES):
            written.add(getattr(node, "name", ""))
            continue
        waiting += ast.iter_child_nodes(node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            written.add(node.id)
        elif isinstance(node, ast.alias):
            written.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed.add(_root(node))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            function = node.value.func
            if isinstance(function, ast.Attribute) and function.attr not in _PLAIN_METHODS:
                changed.add(_root(function))
            if _name(function) == "shuffle" and node.value.args:
                changed.add(_root(node.value.args[0]))
    changed = {name for name in changed if name in known and not _is_library(known[name])}
    if isinstance(statement, ast.AugAssign | ast.If | ast.Try):
        written, changed = set(), changed | written
    return {
        "reads": sorted(_free_names(statement)),
        "binds": sorted(written - {""}),
        "changes": sorted(changed),
        "defines_function": isinstance(getattr(statement, "value", statement), _DEFINITIONS),
    }


def chance(tree: ast.AST) -> Trust:
    """Randomness that leaves no mark on numpy's or Python's shared generator."""
    trust = Trust.EXACT
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        seeds = [k.value for k in call.keywords if k.arg in ("random_state", "seed", "random_seed", "rng")]
        if any(getattr(seed, "value", seed) is not None for seed in seeds):
            trust = max(trust, Trust.SEEDED)
        elif _root(call.func) in _SAMPLING_LIBRARIES or _name(call.func) in ("hash", "id"):
            trust = Trust.UNSEEDED
    return trust


def _is_library(value: object) -> bool:
    return isinstance(value, types.ModuleType) or type(value).__name__.endswith("_gen")


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    if isinstance(node, ast.For):
        found -= {n.id for n in ast.walk(node.target) if isinstance(n, ast.Name)} - _free_names(node.iter)
    if isinstance(node, _SCOPES):
        inner = list(ast.walk(node))
        found -= {n.arg for n in inner if isinstance(n, ast.arg)}
        found -= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return found


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _name(function: ast.expr) -> str:
    return function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")


class _Tracing(ast.NodeTransformer):
    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        _aliases.update({a.asname: a.name for a in node.names if a.asname and a.name in INTEGRATORS})
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = _aliases.get(_name(node.func), _name(node.func))
        code = ast.unparse(node) if name in _WATCHED else ""
        printed = [*node.args, *(k.value for k in node.keywords)] if name in _PRINTING else []
        labels = [ast.unparse(argument) for argument in printed]
        self.generic_visit(node)
        for index, label in enumerate(labels):
            if index >= len(node.args):
                keyword = node.keywords[index - len(node.args)]
                keyword.value = _calling(NOTE, keyword.value, label)
            elif not isinstance(node.args[index], ast.Starred | ast.Constant | ast.JoinedStr):
                node.args[index] = _calling(NOTE, node.args[index], label)
        if code:
            node.func = _calling(WATCH, node.func, name, code)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        compiled = any("jit" in ast.unparse(decorator) for decorator in node.decorator_list)
        return node if compiled else self.generic_visit(node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        code = ast.unparse(node.value)
        node.value = _calling(NOTE, self.visit(node.value), code)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        formats = isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str)
        code = ast.unparse(node.right) if formats else ""
        self.generic_visit(node)
        if code:
            node.right = _calling(NOTE, node.right, code)
        return node


def _calling(hook: str, value: ast.expr, *labels: str) -> ast.expr:
    return ast.copy_location(
        ast.Call(ast.Name(hook, ast.Load()), [value, *map(ast.Constant, labels)], []), value
    )
