-- Makes a safe foreign call for each small step, as a stack sampler does.
import Control.Monad

foreign import ccall safe "abs" step :: Int -> IO Int

main :: IO ()
main = forM_ [1 .. 3000000] step
