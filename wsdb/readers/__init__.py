"""Files in, records out. Nothing here touches the database."""
