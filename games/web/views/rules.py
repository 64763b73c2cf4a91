from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.rules import PRESETS
from games.values.paces import DEFAULT_PACE, PACES
from games.wording.rules import describe_rules, preset_name, preset_summary


def rules(request: HttpRequest) -> HttpResponse:
    presets = [
        (preset, preset_name(preset), preset_summary(preset), describe_rules(options))
        for preset, options in PRESETS.items()
    ]
    this_week = describe_rules(PACES[DEFAULT_PACE].rules())
    return render(request, "learn/rules.html", {"presets": presets, "this_week": this_week})
