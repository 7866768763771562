"""Django's admin, on Django's own models. `django-admin` is on the PATH."""

PASSWORD = "admin-pass-1"
REQUEST = """Sign in to {url}/admin/ as admin. Create a group Editors that may add and change flat pages and nothing
else. Make Dana Okafor a staff member in that group, and set her date joined to 1 March 2024. Delete all the users who
are staff but not active, and tell me how many they were."""
SETTINGS = """
INSTALLED_APPS += ["django.contrib.sites", "django.contrib.flatpages"]
SITE_ID = 1
"""
USERS = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("admin", password="{PASSWORD}")
firsts = "Ada Ben Cleo Dana Emil Fay Gus Hana Ivo Jo Kit Lea Max".split()
lasts = "Okafor Lindqvist Moreau Tanaka Silva Novak Reyes Haddad Berg Costa".split()
for n in range(130):
    first, last = firsts[n % 13], lasts[n % 10]
    flags = dict(is_staff=n % 4 == 1, is_active=n % 5 != 2)
    User.objects.create(username=f"u{{n:03}}", first_name=first, last_name=last, email=f"u{{n}}@example.com", **flags)
"""


def set_up(stage):
    stage.run("django-admin", "startproject", "office", ".")
    with (stage.folder / "office/settings.py").open("a") as settings:
        settings.write(SETTINGS)
    stage.env |= {"PYTHONPATH": str(stage.folder), "DJANGO_SETTINGS_MODULE": "office.settings"}
    stage.run("django-admin", "migrate")
    stage.run("django-admin", "shell", "-c", USERS)
    stage.serve("django-admin", "runserver", "--noreload", stage.port)


def check(stage, answer):
    def rows(query):
        return stage.rows("db.sqlite3", query)

    rights = rows("""SELECT g.name, codename FROM auth_group g JOIN auth_group_permissions ON group_id = g.id
        JOIN auth_permission p ON permission_id = p.id ORDER BY codename""")
    members = rows("""SELECT first_name, last_name, is_staff, date(date_joined) FROM auth_user u
        JOIN auth_user_groups ON user_id = u.id""")
    return {
        "the group's rights": rights == [("Editors", "add_flatpage"), ("Editors", "change_flatpage")],
        "its one member": members == [("Dana", "Okafor", 1, "2024-03-01")],
        "just those 6 are gone": rows("SELECT count(*), sum(is_staff AND NOT is_active) FROM auth_user") == [(125, 0)],
        "the answer": "6" in answer,
    }
