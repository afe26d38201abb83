-- Williams's t for two correlations with the same ratings, on n - 3 degrees of freedom.
create macro williams_t(r1, r2, r12, n) as
case when n > 3 then standardised(r1 - r2, williams_se(r1, r2, r12, n)) end;
