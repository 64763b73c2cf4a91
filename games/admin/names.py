from games.accounts.models import Player
from games.actions.staff import verdicts
from games.actions.staff.effects import Effects
from games.admin.staff_actions import Decision
from games.models import Club, Game
from games.projections.names import name_of_club, name_of_table


class ResetName(Decision):
    title = "Reset the name"
    explanation = "Whoever wrote it is shown your reason."
    permission = "games.moderate_game"

    @classmethod
    def is_offered(cls, subject: Game | Club) -> bool:
        return bool(subject.name)

    def decide(self, moderator: Player) -> Effects:
        place = self.subject
        name = name_of_club(place) if isinstance(place, Club) else name_of_table(place)
        return verdicts.reset_name(moderator=moderator, name=name, **self.cleaned_data)
