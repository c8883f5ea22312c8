from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0017_accepted_fixtures")]

    operations = [migrations.RenameField("team", "duelling", "is_mid_roll")]
