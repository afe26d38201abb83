from wsdb.scoring.taxonomy_source import TaxonomySource


class CorpusSource(TaxonomySource):
    pass
