package org.batchdeck.connector.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RedactionTest {
    private static final String PLANTED = "Zq7hunter2Xw9plantedK4";

    @Test
    void aPlantedSecretGoesWhereverItStands() {
        Stream.of(
                        "StoragePass=%s",
                        "JobCompPass             = two %s words",
                        "export DB_PASSWORD='a %s b'",
                        "x SLURM_JWT=%s y",
                        "sbatch '--export=API_KEY=a %s' run.sh",
                        "sbatch --export=A=1,GITHUB_TOKEN=%s run.sh",
                        "{\"user\":\"ana\",\"password\":\"a \\\" %s\"}",
                        "{\"setup\":\"export TOKEN=\\\"a %s\\\"\"}",
                        "  client_secret: %s",
                        "tool --password %s --go",
                        "tool --api-key=%s",
                        "AWS_SECRET_ACCESS_KEY=%s",
                        "aws_secret_access_key = %s",
                        "at https://ana:%s@db.example/x",
                        "mysql://ana:p@%s@db:3306/",
                        "smtp://ana:a/%s@mail",
                        "https://%s@git.example/r.git",
                        "https://h.example/?a=1&token=%s",
                        "POST https://hooks.example/services/T01/B02/%s failed",
                        "curl -H \"Authorization: Bearer %s\"",
                        "x Authorization: Basic %s",
                        "curl -s -u ana:%s http://h",
                        "mysql -u slurm -p%s db",
                        "sshpass -p %s ssh h",
                        "create user x identified by '%s'",
                        "<password>%s</password>",
                        "said ghp_%s",
                        "eyJhbGciOiJI.%s.c2ln",
                        "a\n-----BEGIN OPENSSH PRIVATE KEY-----\n%s\n-----END OPENSSH PRIVATE KEY-----\nb",
                        "-----BEGIN RSA PRIVATE KEY-----\n%s",
                        "%s\nAAAA==\n-----END PRIVATE KEY-----\nrest",
                        "a=1\r\nPassword=%s\r\nb=2")
                .forEach(text -> assertThat(Redaction.of(text.formatted(PLANTED)))
                        .as(text)
                        .doesNotContain("hunter2")
                        .contains(Redaction.MARK));
    }

    @Test
    void whatSupportNeedsStays() {
        Stream.of(
                        "AuthType = auth/munge",
                        "JobCredentialPublicCertificate = (null)",
                        "bypass=3 passed: 4",
                        "PWD=/home/ana",
                        "http://elastic.example:9200/slurm/_doc",
                        "all.q@n1 mail ana@example.org",
                        "A password is never retried.",
                        "squeue -u ana -p batch",
                        "\tat org.batchdeck.Keys.token(Keys.java:12)")
                .forEach(text -> assertThat(Redaction.of(text)).isEqualTo(text));
        assertThat(Redaction.of("a=1 Token=abc b=2\nJobCompLoc = http://u:pw@es:9200/x"))
                .isEqualTo("a=1 Token=[removed] b=2\nJobCompLoc = http://[removed]@es:9200/x");
    }
}
