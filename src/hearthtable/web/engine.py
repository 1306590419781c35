"""Jinja itself, with short cuts for what every drawing does hundreds of times."""

import re
from collections.abc import Callable, Iterator, MutableMapping
from functools import partial
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_needs_escaping = re.compile("[&<>'\"]").search


class _Compiler(CodeGenerator):
    def write_commons(self) -> None:
        super().write_commons()
        self.writeline("escape = environment.escape")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        # Jinja's own draws `{{ a if b }}` by making an undefined value, and searching it for marks.
        for child in node.nodes:
            if isinstance(child, nodes.CondExpr) and child.expr2 is None:
                child.expr2 = nodes.Const("")
        super().visit_Output(node, frame)


class _Context(Context):
    def call(self, callee: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        # Jinja's own first searches the callee for marks that ask for a context.
        if type(callee) in (Macro, partial):
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
            return callee(*args, **named)
        return super().call(callee, *args, **named)


class Templates(Environment):
    code_generator_class = _Compiler
    context_class = _Context

    @staticmethod
    def escape(value: object) -> str:
        """The same text as Jinja's own gives, without a new `Markup` where nothing changes."""
        if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
            return value
        return str(value) if type(value) is int else escape(value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts: try the key first, which is faster and lets a key be called "values".
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which is slow to copy, and every drawing copies it.
        return super().make_globals(d) if d else self.globals


class Unindented(Extension):
    """Makes one space of each line break and its indentation, once, as a template is loaded.

    The formatter takes a space and a line break to be the same, so they must draw the same. That
    is also why Jinja's own `trim_blocks` is off: it drops the one and keeps the other.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == TOKEN_DATA:
                spaced = re.sub(r"[ \n]+", " ", token.value)
                yield token._replace(value=spaced.replace(" >", ">"))
            else:
                yield token
