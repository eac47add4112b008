"""How much the product accepts. Each limit lies well above what a family brings."""

MEGABYTE = 1_000_000

PICTURE_PIXELS = 70_000_000  # phones save 48 to 64 megapixels at their finest
PICTURE_BYTES = 80 * MEGABYTE
SMALLEST_PICTURE_SIDE = 32  # pixels
VIDEO_PIXELS = 17_000_000  # in a frame of a video or a stream: twice 4K. A decoder holds a dozen at once.
UPLOAD_BYTES = 80 * MEGABYTE  # a photo or a pack sent to the dashboard

PACK_SAMPLES = 600  # the largest deck has 57 faces, and every correction adds one
PACK_BYTES = 80 * MEGABYTE
SAMPLE_SIDE = 192  # pixels; a taught face is shrunk to this, which is finer than any reader looks

ZIP_DIRECTORY_BYTES = 2 * MEGABYTE  # the list of what is in a pack, a report or a backup: some 20,000 names
REPORT_BYTES = 200 * MEGABYTE  # a pack and a dozen pictures; as a file, and also unpacked
REPORT_PICTURES = 30
REPORT_PIXELS = 250_000_000  # in all its pictures: more than a dozen of the largest photos that are kept
REPORT_MASK_PIXELS = 20_000_000  # in all its masks of arms, of which a picture has 25 at most, each 192 pixels across
PUZZLE_SEEDS = 1_000_000

BACKUP_BYTES = 4_000 * MEGABYTE  # over 25 years of pictures

LABEL_FILE_BYTES = MEGABYTE
LABEL_LENGTH = 60  # characters
NAME_LENGTH = 40  # characters in a player's name

REQUESTS_PER_SECOND = 300  # from one device; a phone used as the camera sends about ten
