from tests.support.databases import db, impatient, open_club, own_data_folder, postgres  # noqa: F401
