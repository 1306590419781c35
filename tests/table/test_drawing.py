"""The short cuts in drawing give exactly what Jinja alone would."""

import pytest
from jinja2 import Environment
from markupsafe import Markup

from hearthtable.web.engine import Templates

TEMPLATE = """{% macro tag(v, n=1) %}<b title="{{ v }}">{{ v }}{{ n }}</b>{% endmacro %}
{% block body scoped %}{% for _ in "ab" %}{% set n = 2 %}{{ value }}{% endfor %}{% endblock %}
{% for _ in "ab" %}{% set n = 2 %}{{ tag(value, n=n) }}{% endfor %}{{ tag(value) ~ value }}
{{ value if value }}{% set view = {"a": value} %}{{ view.a }}{{ view.b }}{{ view.get("a") }}"""


@pytest.mark.parametrize("value", [*"&<>'\"", "a\n<b", "桔梗", "", Markup("<i>"), 3, None, ["<"]])
def test_a_value_is_escaped_as_jinja_escapes_it(value):
    ours, plain = (kind(autoescape=True).from_string(TEMPLATE) for kind in (Templates, Environment))
    assert ours.render(value=value) == plain.render(value=value)
