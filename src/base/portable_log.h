#pragma once

/* Logarithms from the four basic operations alone, because libm's last digits differ between processors. Both
 * take a value above 0, and are right to about nine digits. */
double portable_log2(double value);
double portable_log2_gamma(double value);
