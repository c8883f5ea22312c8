"""The `cached` tag, built in to every template."""

from django import template
from django.core.cache.utils import make_template_fragment_key
from django.template.base import FilterExpression, Parser, Token

from campaigns.cache import cached

register = template.Library()


@register.tag("cached")
def parse_cached(parser: Parser, token: Token) -> template.Node:
    """`{% cached NAME REVISION [VARY ...] %}` keeps a part of one page until that revision or the general one changes.

    Whatever in it differs between visitors must be among VARY. A REVISION of 0 leaves only the general one.
    It is never kept while it holds a form that posts, since that has the visitor's token and a one-time key.
    """
    name, revision, *vary = map(parser.compile_filter, token.split_contents()[1:])
    content = parser.parse(("endcached",))
    parser.delete_first_token()
    return CachedNode(content, revision, [name, *vary])


class CachedNode(template.Node):
    def __init__(self, nodelist: template.NodeList, revision: FilterExpression, key: list[FilterExpression]) -> None:
        self.nodelist, self.revision, self.key = nodelist, revision, key

    def render(self, context: template.Context) -> str:
        vary = [context["request"].path, *(each.resolve(context) for each in self.key)]
        return cached(
            context["campaign"],
            make_template_fragment_key("part", vary),
            # int() fails on a misspelt variable, which would otherwise keep the part for good.
            int(self.revision.resolve(context)),
            lambda: self.nodelist.render(context),
            keep_if=lambda html: 'name="csrfmiddlewaretoken"' not in html,
        )
