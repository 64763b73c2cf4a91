from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.rules import PRESETS
from games.wording.rules import describe_rules, preset_name, preset_summary


def rules(request: HttpRequest) -> HttpResponse:
    presets = [
        (preset, preset_name(preset), preset_summary(preset), describe_rules(options))
        for preset, options in PRESETS.items()
    ]
    return render(request, "learn/rules.html", {"presets": presets})
