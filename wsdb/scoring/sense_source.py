from wsdb.scoring.taxonomy_source import TaxonomySource


class SenseSource(TaxonomySource):
    pass
