-- Williams's standard error of r1 - r2, two correlations with the same ratings; r12 is that between the methods.
create macro williams_se(r1, r2, r12, n) as
case when n > 3 and r12 > -1 + 1e-12 and r1 + r2 is not null then
    sqrt((2 * greatest(0, 1 - r1 ^ 2 - r2 ^ 2 - r12 ^ 2 + 2::double * r1 * r2 * r12) * (n - 1) / (n - 3)
          + ((r1 + r2) / 2) ^ 2 * (1 - r12) ^ 3) / ((n - 1) * (1 + r12::double)))
end;
