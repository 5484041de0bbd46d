#include "fabric.h"
{% for class in classes %}
MakeGroup make_{= class =};
{%- endfor %}

static MakeGroup* const GROUPS[] = { {%- for class in classes %}make_{= class =}, {% endfor -%} };
