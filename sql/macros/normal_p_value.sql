-- The two-sided p-value of a standard normal z: a series near the middle, a continued fraction in the tails.
create macro normal_p_value(z) as
case when isnan(z::double) then null
     when abs(z) < 2.5 then
         1 - sqrt(2 / pi()) * exp(-z * z / 2) * abs(z)
             * list_reduce(range(81, 1, -2)::double[], lambda tail, k: 1 + tail * z * z / k)
     else sqrt(2 / pi()) * exp(-(z::double) * z / 2)
         / list_reduce(range(81, 0, -1)::double[], lambda tail, k: abs(z) + k / tail) end;
