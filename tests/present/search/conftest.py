from tests.support.databases import db, open_club, own_data_folder, postgres  # noqa: F401
from tests.support.searching import always_indexed  # noqa: F401
