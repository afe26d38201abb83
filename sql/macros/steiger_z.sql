-- Steiger's (1980) Z for two correlations with the same ratings.
{% set m2 = "((r1 + r2) / 2) ^ 2" %}
create macro steiger_z(r1, r2, r12, n) as
case when n > 3 and abs(r1) < 1 and abs(r2) < 1 and r12 is not null then
    standardised(
        (ln((1 + r1) / (1 - r1)) - ln((1 + r2) / (1 - r2))) / 2,
        sqrt(greatest(0, 2 - (2 * r12 * (1 - 2 * {{ m2 }}) - {{ m2 }} * (1 - 2 * {{ m2 }} - r12 ^ 2)) / (1 - {{ m2 }}) ^ 2)
             / (n - 3)))
end;
