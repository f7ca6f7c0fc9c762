class Stranger {
    private int secret = 42;
}
