"""Tags that draw a form for Page.submit, built in to every template."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models.base import new_token
from campaigns.stale_forms import PREFIX, fingerprint

register = template.Library()
# An archived campaign draws no form but these, and none of the pages that are only there to change it.
EVEN_IF_ARCHIVED = {"leave", "reopen_campaign", "delete_campaign"}
EDIT_ONLY_ROUTES = """found gang import_team hire armoury manage between_matches propose result referee amend void
    undo correct_team correct_warrior remove_member own_content edit_entry enter edit_contender
    group_chat leadership cast rare_items sell"""


@register.filter
def is_edit_only(request: HttpRequest) -> bool:
    return getattr(request.resolver_match, "url_name", "") in EDIT_ONLY_ROUTES.split()


def _identifying_fields(name: str, fields: dict[str, Any]) -> dict[str, str]:
    """The fields that say what a form does and to whom. A row is sent as its slug."""
    given = {field: value for field, value in fields.items() if value is not None and not field.startswith(PREFIX)}
    return {field: fingerprint(value) for field, value in {"do": name, **given}.items()}


@register.simple_tag(takes_context=True)
def hidden_inputs(context: template.RequestContext, name: str, **fields: Any) -> SafeString:
    """A form's hidden fields.

    If the request holds this same form's entries, as a refused post or a reloaded address does, the page puts them
    back. They were made against the old facts, so the form keeps those, except any whose change it has just reported.
    """
    request, subject = context.request, _identifying_fields(name, fields)
    shown = {field: fingerprint(value) for field, value in fields.items() if field.startswith(PREFIX)}
    sent = request.POST or request.GET
    if all(sent.get(field) == value for field, value in subject.items()):
        changed = [PREFIX + fact for fact in context.get("changed_facts") or ()]
        shown |= {field: str(sent.get(field, "")) for field in shown if field not in changed}
    values = {"csrfmiddlewaretoken": get_token(request), "key": new_token(), **subject, **shown}
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())


@register.simple_block_tag(takes_context=True)
def form(context: template.RequestContext, content: str, name: str, css: str = "", **fields: Any) -> SafeString:
    """A POST form. Redraws match forms by id, so a new dice question gets a new id and no half-typed dice."""
    if getattr(context.get("campaign"), "state", "") == "archived" and name not in EVEN_IF_ARCHIVED:
        return SafeString("")
    identity = fingerprint([_identifying_fields(name, fields), fields.get("shown_question")])
    return format_html(
        '<form id="{}" method="post" hx-post="" enctype="{}" class="{}" novalidate>{}{}</form>',
        f"{name}-{identity[:12]}",
        "multipart/form-data" if "upload" in css else "application/x-www-form-urlencoded",
        css,
        hidden_inputs(context, name, **fields),
        content,
    )


@register.simple_block_tag(takes_context=True)
def button(context: template.RequestContext, content: str, name: str, css: str = "", **fields: Any) -> SafeString:
    tag = format_html('<button type="submit" class="{}">{}</button>', css, content)
    return form(context, tag, name, "button-form", **fields)
