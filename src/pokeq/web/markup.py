"""The library's views, as the page takes them."""

from pokeq.results.result import Result, view_of
from pokeq.views import html
from pokeq.views.model import Line, View
from pokeq.views.setting import addressing_first_seat


def your_view(result: Result) -> View:
    """A result's view, in which player 1 is "you"."""
    with addressing_first_seat():
        return view_of(result)


def view_markup(view: View) -> str:
    """A view without its title, since each panel of the page has its own."""
    return _without_styles(html.section(view._replace(title="")))


def line_markup(line: Line) -> str:
    return _without_styles(html.line_html(line))


def _without_styles(markup: str) -> str:
    """The page's policy forbids the attribute, so its script applies each one.

    No text can hold this string, since its quotes are escaped.
    """
    return markup.replace(' style="', ' data-style="')
