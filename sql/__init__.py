"""Views, macros and the steps that they share. wsdb.store.definitions reads them."""
