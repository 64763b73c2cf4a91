from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.actions.feeds import Feeds
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.notifications.models import Post
from games.web.notices.forms import AddressForm


@login_required
def feeds(request: SignedInRequest, club_id: str | None = None, game_id: str = "") -> HttpResponse:
    mine = Feeds(request.user, club_id=club_id, game_id=game_id)
    listed = mine.listed()
    for word, act in (("test", mine.test), ("remove", mine.remove)):
        if word in request.POST:
            act(request.POST[word])
            return redirect(request.path)
    form = AddressForm(posted(request), initial={"service": "discord"})
    if form.is_valid():
        with refusals_shown_on(form, "address"):
            if (added := mine.add(**form.cleaned_data)) not in listed:
                mine.test(added.pk)
            return redirect(request.path)
    # A failed test stays queued for a retry, but shows as failed, not as pending.
    tests = Post.objects.filter(feed__in=listed, about=Post.About.TEST)
    context = {
        "feeds": listed,
        "testing": [
            post.feed_id
            for post in tests.select_related("feed")
            if not post.feed.tried_at or post.feed.tried_at < post.due_at
        ],
        "back": reverse("club", args=[club_id]) if club_id else reverse("table", args=[game_id]),
    }
    return form_page(request, "pages/feeds.html", form, **context)
