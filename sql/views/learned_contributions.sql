-- One row for each learned combination, kind and member. share is how far the score moves when the member is held at
-- its mean, as a share of that over all members. tuned_on is a benchmark that the member's authors tuned it on.
create view learned_contributions as
select shares.combination as combination, shares.kind as kind, shares.member as member, shares.share as share,
    shares.tuned_on as tuned_on
from base_learned_shares shares
where exists (
    select 1 from base_runs own join base_run_inputs used on used.run_id = own.run_id
    where own.method = shares.combination and own.status = 'complete' and used.content_hash = shares.lessons_hash);
