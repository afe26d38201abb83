-- The harmonic mean of Pearson and Spearman; NULL where they differ in sign, as it then means nothing.
create macro harmonic_score(r, rho) as
case when r * rho >= 0 and r + rho <> 0 then 2 * r * rho / (r + rho) end;
