-- One row for each WordNet or other taxonomy.
create view taxonomies as
select name as taxonomy, title, concepts, gloss_hash is not null as has_glosses, graph_hash as content_hash
from base_taxonomies
join (select taxonomy_id, count(*) as concepts from base_synsets group by taxonomy_id) using (taxonomy_id);
