import path from 'node:path';

const SECRET_NAME =
  /^(?:\.env(?!\.(?:example|sample|template)$)(?:[._-].*|rc)?|.*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keychain(?:-db)?|gpg|tfvars|tfstate)|id_(?:rsa|dsa|ecdsa|ed25519)[^.]*|\.(?:npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials|dev\.vars)|kubeconfig|\.?(?:secrets?|credentials|client_secret.*|service[-_]?account.*)(?:\.(?:json|ya?ml|toml|ini|txt|properties))?)$/i;
const SECRET_FOLDER = /^\.(?:ssh|aws|gnupg|kube|docker)$/i;
const HIDDEN = '[hidden]';

const KEY_FORMATS =
  /\b(?:sk|pk|rk)[-_][\w-]{16,}|\b(?:gh[pousr]|github_pat|npm|hf)_\w{20,}|\bxox[a-z]-[\w-]{10,}|\bAKIA[A-Z\d]{16}|\bAIza[\w-]{30,}|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*|(?<=\bBearer |\b[Aa]uthorization\W{1,4}(?:Basic|Token) )[\w.~+/=-]{12,}|(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g;
// In code, `token = readToken()` is no secret, so a value counts only when it is quoted,
// written as in a URL, or bare and either last on its line or with a digit in it.
const ASSIGNED =
  /((?:password|passwd|secret|token|(?:api|access|private|secret)[_-]?key)["']?)(?:(\s{0,4}[:=]\s{0,4}["'])[^"'\n]{4,}|(=)[^\s"'&,;()]{4,}|( ?[:=] )[^\s"',;(){[]{4,}(?:$|(?<=\d\S{0,40})(?= )))/gim;

export function isSecretFile(file: string): boolean {
  return SECRET_NAME.test(path.basename(file)) || file.split(path.sep).some((part) => SECRET_FOLDER.test(part));
}

/** Whether a text opens as a private key does, whatever its file is called. */
export function isPrivateKey(opening: string): boolean {
  return /^\s*-----BEGIN [A-Z ]*PRIVATE KEY|"private_key":\s*"-----BEGIN/.test(opening);
}

/** Hides the keys and passwords that ordinary source files and logs hold by mistake. */
export function hideSecrets(text: string): string {
  return text.replaceAll(KEY_FORMATS, HIDDEN).replaceAll(ASSIGNED, `$1$2$3$4${HIDDEN}`);
}
