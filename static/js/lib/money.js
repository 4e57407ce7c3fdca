// @ts-check
// Integer cents as people read them. It mirrors format_money in ledger/money.py.

const GROUPED = new Intl.NumberFormat("en-US");

/** With a true minus sign. @param {number | string} count */
export const numeral = (count) => String(count).replace("-", "−");

/**
 * Such as "+$194" or "−$1,240.50": whole dollars drop their cents.
 * @param {number} cents
 * @param {{signed?: boolean}} [options] `signed: false` leaves out the plus, as for a price
 */
export function formatMoney(cents, { signed = true } = {}) {
  const sign = cents < 0 ? "−" : signed && cents > 0 ? "+" : "";
  const rest = Math.abs(cents) % 100;
  const dollars = GROUPED.format((Math.abs(cents) - rest) / 100);
  return `${sign}$${dollars}${rest ? `.${String(rest).padStart(2, "0")}` : ""}`;
}

/** @param {number} cents */
export const formatPrice = (cents) => formatMoney(cents, { signed: false });

/**
 * The nearest whole dollar, still in cents. An estimate should not look exact.
 * @param {number} cents
 */
export const roundToDollar = (cents) => Math.round(cents / 100) * 100;
