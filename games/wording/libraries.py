"""Libraries' messages that players can meet, and whose own Spanish says usted.

Naming them here puts them in our catalogue, which is read first and says tú.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

OVERRIDDEN = (
    # Django
    gettext_noop("Enter a whole number."),
    gettext_noop("Enter a valid value."),
    gettext_noop("Enter a valid time."),
    gettext_noop("Enter a valid email address."),
    gettext_noop("Enter a list of values."),
    gettext_noop("Select a valid choice. %(value)s is not one of the available choices."),
    gettext_noop("Ensure this value is greater than or equal to %(limit_value)s."),
    gettext_noop("Ensure this value is less than or equal to %(limit_value)s."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        "limit_value",
    ),
    # DRF
    gettext_noop("A valid integer is required."),
    gettext_noop("Ensure this field has no more than {max_length} characters."),
    gettext_noop("Ensure this field has no more than {max_length} elements."),
    gettext_noop("Ensure this value is greater than or equal to {min_value}."),
    gettext_noop("Ensure this value is less than or equal to {max_value}."),
    gettext_noop("Time has wrong format. Use one of these formats instead: {format}."),
    # allauth
    gettext_noop("Too many failed login attempts. Try again later."),
    gettext_noop("You have confirmed %(email)s."),
)
