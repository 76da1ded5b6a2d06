"""The IPython that runs a lesson's cells. It prints what Jupyter would store, and skips shell commands."""

import ast
import os
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import UsageError
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from crosscheck.lessons.markup import RICH_TEXT, readable, rich_beside, visible, with_text

_PLOTS = ("plotnine", "matplotlib", "seaborn", "plotly")
# They install, start other programs, wait for a reader, or only measure time.
_SKIPPED = {
    *("pip", "uv", "conda", "mamba", "micromamba"),
    *("sx", "sc", "system", "!", "script", "bash", "sh", "perl", "ruby"),
    *("python", "python2", "python3", "pypy"),
    *("debug", "pdb", "edit", "pinfo", "pinfo2", "matplotlib", "gui"),
    "timeit",
}
# Runs one statement and shows its value or not; gives the error that it raised.
Execute = Callable[[ast.stmt, bool], Awaitable[BaseException | None]]


def _print(bundle: dict[str, Any]) -> None:
    bundle = with_text(bundle)
    if (kind := readable(bundle)) in bundle:
        print(bundle[kind] if kind == "text/plain" else visible(bundle[kind]))
    if kind := rich_beside(bundle):
        Shell.instance().on_rich(visible(bundle[kind]))


class _Hook(DisplayHook):
    def quiet(self) -> bool:
        return False  # the caller has looked for the semicolon

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: object = None) -> None:
        _print(format_dict)


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        _print(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _Formatter(DisplayFormatter):
    """Draws nothing."""

    pretty = True

    def format(self, obj: object, include: object = None, exclude: object = None) -> Any:
        if type(obj).__module__.startswith(_PLOTS):
            return {}, {}
        if not self.pretty:
            return {"text/plain": repr(obj)}, {}
        return super().format(obj, include=["text/plain", *RICH_TEXT])


class Shell(InteractiveShell):
    """`run_statements` gets each cell's statements, which of them to show, and the means to run one."""

    displayhook_class: Any = _Hook
    display_pub_class: Any = _Publisher
    run_statements: Callable[[list[ast.stmt], str, Execute], Awaitable[None]] | None = None
    on_skip: Callable[[], None]
    on_rich: Callable[[str], None]
    display_formatter: Any
    kernel: None

    @classmethod
    def start(cls, *, notebook: bool, on_skip: Callable[[], None], on_rich: Callable[[str], None]) -> "Shell":
        os.environ["IPYTHONDIR"] = tempfile.gettempdir()
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, ast_node_interactivity="last_expr" if notebook else "all")
        shell.on_skip, shell.on_rich = on_skip, on_rich
        shell.display_formatter.pretty = notebook
        if notebook:
            shell.kernel = None  # pandas lays out its tables for Jupyter if this is there
        return shell

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)

    def init_virtualenv(self) -> None:
        pass

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        self.on_skip()

    def getoutput(self, *_: Any, **__: Any) -> SList:
        self.on_skip()
        return SList()

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in _SKIPPED or self.find_line_magic(magic_name) is None:
            return self.on_skip()
        try:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        except (ImportError, UsageError):
            if not magic_name.endswith("load_ext"):
                raise
            return self.on_skip()

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _SKIPPED or self.find_cell_magic(magic_name) is None:
            return self.on_skip()
        return super().run_cell_magic(magic_name, line, cell)

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        run = partial(super().run_ast_nodes, cell_name=cell_name, compiler=compiler, result=result)
        each, self.run_statements = self.run_statements, None
        if each is None:  # a cell that a magic runs
            return bool(await run(nodelist, interactivity=interactivity))

        async def execute(statement: ast.stmt, shown: bool) -> BaseException | None:
            mode = "last_expr" if interactivity == "all" else interactivity
            result.error_before_exec = result.error_in_exec = None
            await run([statement], interactivity=mode if shown else "none")
            return result.error_before_exec or result.error_in_exec

        await each(nodelist, interactivity, execute)
        return False
