-- One row for each combination and member.
create view combination_members as
select combination, member, weight from base_members;
