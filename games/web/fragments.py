"""Template tags that draw a part of a page once, and keep it for everyone who needs the same.

What is kept is found by all that it was drawn from, so it is never stale and needs no clearing.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template import Context, Engine, Node, defaulttags
from django.template.base import Parser, Token
from django.templatetags.i18n import do_translate
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.wording.voice import kept_by_voice

register = template.Library()


@register.simple_tag
@kept_by_voice(4096)
def shared(name: str, /, **facts: Hashable) -> SafeString:
    """Includes a template that sees only `facts`, and must not read the clock.

    Give it only what a spectator could know. A test checks that no cup changes what it is given.
    """
    return Engine.get_default().get_template(name).render(Context(facts, use_l10n=False))


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    """Django's tag, except that a plain sentence is looked up once in each language."""
    node: Node = do_translate(parser, token)
    _tag, *words = token.split_contents()
    return _Sentence(node) if len(words) == 1 and _is_quoted(words[0]) else node


@register.tag
def url(parser: Parser, token: Token) -> Node:
    """Django's tag, except that the addresses of the players' pages are remembered."""
    node = defaulttags.url(parser, token)
    name = token.split_contents()[1]
    is_plain = _is_quoted(name) and ":" not in name and not (node.kwargs or node.asvar)
    return _Address(name[1:-1], node.args) if is_plain else node


class _Sentence(Node):
    def __init__(self, sentence: Node) -> None:
        self.sentence = sentence
        self.said: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        if (key := (get_language(), context.autoescape)) not in self.said:
            self.said[key] = self.sentence.render(context)
        return self.said[key]


class _Address(Node):
    def __init__(self, name: str, parts: list[Any]) -> None:
        self.name, self.parts = name, parts

    def render(self, context: Context) -> str:
        address = _reverse(self.name, *(str(each.resolve(context)) for each in self.parts))
        return escape(address) if context.autoescape else address


@lru_cache(maxsize=4096)
def _reverse(name: str, *parts: str) -> str:
    return reverse(name, args=parts)


def _is_quoted(word: str) -> bool:
    return word[0] in "'\"" and word[-1] == word[0] and "|" not in word
