const SECRET_LABEL =
  /\b(pass ?(word|wort|code|phrase)|pwd|kennwort|geheimzahl|mot de passe|contraseña|wachtwoord|pin(?! ?code)|secret|api key|access token|security code|cvv|cvc|otp)\b/i;

/** Whether a field with this label holds a secret, masked or not. */
export const isSecretLabel = (label: string): boolean => SECRET_LABEL.test(label);
