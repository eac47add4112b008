"""The dashboard: a Flask app, its server, and the pages under `static/`."""
