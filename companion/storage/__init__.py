"""All that is kept on disk: the games database, its backups and salvage, exports, and packs."""
