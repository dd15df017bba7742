const TIME = /(?<![\d:])\d{1,2} ?: ?\d{2}(?: ?: ?\d{2})?(?![\d:])(?: ?[ap]m\b)?/gi;
/** "5 seconds ago", "vor 2 Min.", "il y a 1 h". */
const AGE =
  /(?<![\p{L}\d.,-])\d{1,3} ?(?:[smh]|se[ck]s?|se[ck][ou]nd\p{L}*|mins?|minut\p{L}*|hrs?|hours?|std|stunden?|heures?)(?![\p{L}\d])/giu;

/** Without a time of day, a countdown or an age, which change by themselves. */
export const withoutClocks = (text: string): string => text.replace(TIME, '').replace(AGE, '').trim();
