package org.batchdeck.connector.gridengine.internal.credential;

/** A kind of qconf object, with its options. */
enum Type {
    /** An access list or a department. */
    LIST("userset", "-Au", "-dul"),
    PROJECT("project", "-Aprj", "-dprj"),
    USER("user", "-Auser", "-duser"),
    QUOTA("resource_quota", "-Arqs", "-drqs");

    final String word;
    final String add;
    final String delete;

    Type(String word, String add, String delete) {
        this.word = word;
        this.add = add;
        this.delete = delete;
    }
}
