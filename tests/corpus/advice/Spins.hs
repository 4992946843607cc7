-- One thread is in a loop that does not allocate, unless MENDED.
{-# LANGUAGE CPP #-}
#ifdef MENDED
{-# OPTIONS_GHC -fno-omit-yields #-}
#endif
import Control.Concurrent
import Control.Monad
import Work

spin :: Int -> Int -> Int
spin 0 state = state
spin n state = spin (n - 1) $! hash (state + n)
{-# NOINLINE spin #-}

main :: IO ()
main = do
  done <- newEmptyMVar
  _ <- forkOn 1 (forM_ [1 .. 6] (print . spin 60000000) >> putMVar done ())
  forM_ [1 .. 100] (print . work 100000)
  takeMVar done
